import { route } from "@/lib/api/route";
import { scanUpload } from "@/lib/api/scan";

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = route("POST", scanUpload);
