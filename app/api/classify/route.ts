import { classifyOne } from "@/lib/api/endpoints/classify";
import { route } from "@/lib/api/route";

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = route(classifyOne);
