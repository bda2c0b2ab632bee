import { Client } from "@colyseus/sdk";
import { showTable } from "../page.ts";
import type { TableState } from "../rules.ts";

const name = new URLSearchParams(location.search).get("name");
const room = await new Client(location.origin).joinOrCreate<TableState>("table", { name });
showTable(room);
