import { health } from "@/lib/api/health";
import { route } from "@/lib/api/route";

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = route("GET", health);
