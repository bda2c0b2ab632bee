import { computed } from "@preact/signals";
import { Name, Secret } from "../../../shared/protocol/http.ts";
import { Api } from "../../net/api.ts";
import { createSecret } from "../../net/secret.ts";
import { stored } from "./stored.ts";

const EPITHETS = ["Bold", "Swift", "Wily", "Bright", "Lucky", "Brave", "Keen", "Merry", "Proud"];
const HEROES = ["Ajax", "Atalanta", "Castor", "Daphne", "Hector", "Iris", "Jason", "Phoebe"];
const anyOf = (words: string[]) => words[Math.floor(Math.random() * words.length)];

/** Whether this browser's storage held no key when the page opened. */
export let isNewcomer = false;
export const secret = stored("localStorage", "secret", Secret, () => {
  isNewcomer = true;
  return createSecret();
});
export const playerName = stored(
  "localStorage",
  "name",
  Name,
  () => `${anyOf(EPITHETS)} ${anyOf(HEROES)}`,
);

/** Long enough for a server to be restarted, or for a phone to change networks. */
const PATIENCE_MS = 30_000;
export const api = computed(() => new Api(location.origin, secret.value, PATIENCE_MS));
