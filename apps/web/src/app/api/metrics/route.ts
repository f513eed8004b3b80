import { wiring } from "@/server/wiring";

export const dynamic = "force-dynamic";

const handle = (request: Request): Promise<Response> => wiring().metrics(request);

export { handle as GET };
