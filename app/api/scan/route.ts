import { scanUpload } from "@/lib/api/endpoints/scan";
import { route } from "@/lib/api/route";

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = route(scanUpload);
