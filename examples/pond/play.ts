import { Client } from "@colyseus/sdk";

const url = `http://127.0.0.1:${process.env.PORT ?? 2567}`;
const seat = await fetch(`${url}/seat/${process.argv[2]}`, { method: "POST" });
const room = await new Client(url).consumeSeatReservation(await seat.json());
console.log(JSON.stringify(await room.request("cast")));
await room.leave();
