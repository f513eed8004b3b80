import { wiring } from "@/server/wiring";

export const dynamic = "force-dynamic";

const handle = (request: Request): Promise<Response> => wiring().health(request);

export { handle as GET };
