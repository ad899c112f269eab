import { endpointAt } from "@/lib/api/endpoints";
import { route } from "@/lib/api/route";

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = route(endpointAt);
