export { GET, POST, PUT, PATCH, DELETE, OPTIONS } from "@/lib/api/next-route";
