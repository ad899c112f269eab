import { classifyWholeMessage } from "@/lib/api/endpoints/message";
import { route } from "@/lib/api/route";

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = route(classifyWholeMessage);
