import { wiring } from "@/server/wiring";

export const dynamic = "force-dynamic";

const handle = (request: Request): Promise<Response> => wiring().v1(request);

export { handle as DELETE, handle as GET, handle as PATCH, handle as POST, handle as PUT };
