#!/usr/bin/env node
// A synced write holds an I/O thread, and Node's four would allow a 10 ms disk only 400 saves a
// second. The pool starts with the first ES module, so only a CommonJS entry is in time to size it.
process.env.UV_THREADPOOL_SIZE ??= "36";
void import("./main.ts");
