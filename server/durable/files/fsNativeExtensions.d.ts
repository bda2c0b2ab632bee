declare module "fs-native-extensions" {
  /** An exclusive lock on the whole file. False if another process holds it. */
  export function tryLock(descriptor: number): boolean;
}
