import { expect, onTestFinished, test } from "vitest";
import { Api } from "../../client/net/api.ts";
import { TestServer } from "../support/server.ts";
import { play } from "../support/serverRequests.ts";
import { until } from "../support/until.ts";

test("a device that comes back online leaves the hero with the one chosen since", async () => {
  const server = await TestServer.start();
  onTestFinished(() => server.close());
  const phone = server.newPlayer();
  const { id } = await phone.newGame({ playerName: "Ann" });
  const onPhone = await play(phone, id);

  const { seat } = phone;
  phone.seat = () => Promise.reject(new Error("offline"));
  onPhone.room.connection.close();
  await until(() => onPhone.status === "reconnecting");
  const onLaptop = await play(new Api(server.url, phone.secret), id);
  phone.seat = seat;
  await until(() => onPhone.ending);
  expect([onPhone.ending.reason, onLaptop.status, onLaptop.rejoins]).toEqual([
    "otherTab",
    "playing",
    0,
  ]);

  const chosenAgain = await play(phone, id);
  await until(() => onLaptop.ending);
  await chosenAgain.leave();
});
