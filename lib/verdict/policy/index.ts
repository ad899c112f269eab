export { Policy } from "./policy";
export { watchPolicy, type WatchedPolicy } from "./watch-policy";
