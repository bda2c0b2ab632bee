// Small writers that change a schema object in place, so that only differences are sent.
import type { ArraySchema } from "@colyseus/schema";
import type { Listing } from "../../../shared/content/shop.ts";
import { ItemState, type ListingState } from "../../../shared/protocol/state/item.ts";
import { createItem, type Item } from "../../game/inventory/item.ts";

export function copyFields<Name extends string>(
  state: Record<Name, unknown>,
  source: Record<Name, unknown>,
  names: readonly Name[],
) {
  for (const name of names) state[name] = source[name];
}

export function fillTexts(list: ArraySchema<string>, texts: Iterable<string>): void {
  let count = 0;
  for (const text of texts) {
    if (count === list.length) list.push(text);
    else if (list[count] !== text) list[count] = text;
    count++;
  }
  while (list.length > count) list.pop();
}

export function fillList<State extends object, Source>(
  list: ArraySchema<State>,
  sources: readonly Source[],
  Entry: new () => State,
  fill: (state: State, source: Source, index: number) => void,
): void {
  while (list.length > sources.length) list.pop();
  for (const [index, source] of sources.entries()) {
    const state = list[index] ?? new Entry();
    fill(state, source, index);
    if (index === list.length) list.push(state);
  }
}

/** For a list of fixed length whose entries are replaced and never changed. */
export function fillChanged<State, Source>(
  list: ArraySchema<State>,
  sources: readonly Source[],
  lastSources: readonly Source[] | undefined,
  Entry: new () => State,
  fill: (state: State, source: Source) => void,
): void {
  if (sources === lastSources) return;
  sources.forEach((source, index) => {
    if (!lastSources) list.push(new Entry());
    else if (source === lastSources[index]) return;
    fill(list[index] as State, source);
  });
}

export function fillItem(state: ItemState, item: Item | undefined): void {
  state.kind = item?.kind ?? "";
  state.tier = item?.tier ?? 0;
  state.quantity = item?.quantity ?? 0;
  state.name = item?.name ?? "";
  state.sellPrice = item?.sellPrice ?? 0;
  state.starter = item?.starter ?? false;
}

export function fillListing(state: ListingState, { item, price }: Listing, inStock: boolean): void {
  state.item ??= new ItemState();
  fillItem(state.item, createItem(item));
  state.price = price;
  state.inStock = inStock;
}
