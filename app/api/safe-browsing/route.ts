import { findThreatMatches } from "@/lib/api/endpoints/safe-browsing";
import { route } from "@/lib/api/route";

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = route(findThreatMatches);
