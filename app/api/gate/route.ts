import { gate } from "@/lib/api/endpoints/gate";
import { route } from "@/lib/api/route";

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = route(gate);
