import { wiring } from "@/server/wiring";

export const dynamic = "force-dynamic";

const handle = (request: Request): Promise<Response> => wiring().webhook(request);

export { handle as POST };
