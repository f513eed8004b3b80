import { wiring } from "@/server/wiring";

export const dynamic = "force-dynamic";

const handle = (request: Request): Promise<Response> => wiring().auth.handler(request);

export { handle as GET };
