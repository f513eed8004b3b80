import { wiring } from "@/server/wiring";

export const dynamic = "force-dynamic";

export const POST = (request: Request): Promise<Response> => wiring().webhook(request);
