import { config } from "zod";

// Zod otherwise tries `eval` as each schema is made, and the page's content policy reports it.
config({ jitless: true });
