import { metrics } from "@/lib/api/endpoints/about";
import { route } from "@/lib/api/route";

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = route(metrics);
