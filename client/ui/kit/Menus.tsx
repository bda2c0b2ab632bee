import { Fragment } from "preact";
import { menus } from "./dialogStack.ts";

export function Menus() {
  return (
    <>
      {menus.value.map(({ key, view }) => (
        <Fragment key={key}>{view}</Fragment>
      ))}
    </>
  );
}
