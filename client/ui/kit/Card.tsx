import type { ComponentChildren } from "preact";
import { Icon } from "./Icon.tsx";

interface Props {
  icon: string;
  variant?: number;
  title: string;
  text?: ComponentChildren;
  /** Sold out, locked or otherwise out of play. */
  faded?: boolean;
  /** What can be done with it. */
  children?: ComponentChildren;
}

/** One ware, quest, perk or friend in a `cards` list. */
export function Card({ icon, variant, title, text, faded, children }: Props) {
  return (
    <li class="card" data-faded={faded}>
      <span class="portrait">
        <Icon name={icon} variant={variant} />
      </span>
      <div class="card-text">
        <h3>{title}</h3>
        {text && <div class="quiet">{text}</div>}
      </div>
      {children && <div class="row">{children}</div>}
    </li>
  );
}
