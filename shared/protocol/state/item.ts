import { type SchemaType, schema, t } from "@colyseus/schema";
import type { ItemKind } from "../../content/ids.ts";

export const ItemState = schema(
  {
    /** Empty for an empty slot. */
    kind: t.string<ItemKind | "">().default(""),
    tier: t.uint8().default(0),
    quantity: t.uint32().default(0),
    name: t.string().default(""),
    sellPrice: t.uint16().default(0),
    /** Part of the starting kit, which cannot be sold or dropped. */
    starter: t.boolean().default(false),
  },
  "Item",
);
export type ItemState = SchemaType<typeof ItemState>;

export const ListingState = schema(
  { item: t.ref(ItemState), price: t.uint16().default(0), inStock: t.boolean().default(true) },
  "Listing",
);
export type ListingState = SchemaType<typeof ListingState>;
