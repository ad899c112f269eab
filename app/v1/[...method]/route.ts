import { endpointAt } from "@/lib/api/endpoints";
import { route } from "@/lib/api/route";

// Google's paths hold a colon, which Windows allows in no folder's name.
export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = route(endpointAt);
