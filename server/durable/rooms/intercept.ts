import type { Room } from "@colyseus/core";
import { internalsOf } from "../colyseusInternals.ts";

// biome-ignore lint/suspicious/noExplicitAny: only `any` matches every method's parameters
type Method = (...args: any[]) => unknown;
type MethodOf<Target, Key extends keyof Target> = Extract<Target[Key], Method>;

/**
 * Puts `around` in front of one object's method, which may be absent. An override could be
 * overridden in turn by a subclass that does not call `super`; this cannot.
 */
export function intercept<Target extends object, Key extends keyof Target>(
  target: Target,
  key: Key,
  around: (
    inner: MethodOf<Target, Key>,
    ...args: Parameters<MethodOf<Target, Key>>
  ) => ReturnType<MethodOf<Target, Key>>,
): void {
  const inner = (target[key] as Method | undefined)?.bind(target) ?? (() => {});
  Object.defineProperty(target, key, {
    value: (around as Method).bind(undefined, inner),
    configurable: true,
    writable: true,
    enumerable: false,
  });
}

/** Calls `setUp` before `onCreate`, once the subclasses' fields and the plugins' hooks are in place. */
export function whenConstructed(room: Room, setUp: () => void): void {
  intercept(internalsOf(room), "__init", (init) => {
    init();
    setUp();
  });
}
