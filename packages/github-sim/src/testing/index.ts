export { checkExchange, checkWebhook, type RecordedExchange } from "./openapi";
