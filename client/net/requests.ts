import pRetry from "p-retry";
import type { ErrorBody, ErrorCode } from "../../shared/protocol/http.ts";
import { createSecret } from "./secret.ts";

const TIMEOUT_MS = 20_000;
const RETRY_PAUSES = { minTimeout: 200, maxTimeout: 2000, randomize: true };
/** A server that says it cannot is asked this many times. One that says nothing gets longer. */
const TRIES_WHILE_UNAVAILABLE = 3;
/** Asked for again this soon, a change that got no answer is still the same intention. */
const SAME_INTENTION_MS = 5 * 60_000;
const PASSING_ERRORS: ApiError["code"][] = ["unreachable", "unavailable", "rate_limited"];

export class ApiError extends Error {
  constructor(
    readonly code: ErrorCode | "unreachable",
    message: string,
    /** With `busy`. */
    readonly line: Pick<ErrorBody, "position" | "retryAfterMs"> = {},
  ) {
    super(message);
  }

  /** Whether the same request may succeed in a moment. */
  get isPassing(): boolean {
    return PASSING_ERRORS.includes(this.code);
  }
}

interface ApiRequest {
  method: string;
  path: string;
  body?: object;
}

/** Carries one player's requests to the server. */
export class Requests {
  /** The last change that was given up on, and which may have been made all the same. */
  private inDoubt: { intention: string; key: string; untilMs: number } | undefined;

  constructor(
    private readonly baseUrl: string,
    private readonly secret: string,
    private readonly patienceMs: number,
  ) {}

  /** For a change. Every try carries one key, so the server makes it once. */
  async sendOnce<Result>(request: ApiRequest): Promise<Result> {
    const intention = intentionOf(request);
    const { inDoubt } = this;
    const isSame = inDoubt?.intention === intention && Date.now() < inDoubt.untilMs;
    const key = isSame ? inDoubt.key : createSecret();
    const giveUpAtMs = Date.now() + this.patienceMs;
    this.inDoubt = undefined;
    try {
      return await pRetry(() => this.send<Result>(request, { "idempotency-key": key }), {
        ...RETRY_PAUSES,
        retries: this.patienceMs / RETRY_PAUSES.minTimeout,
        shouldRetry: ({ error, attemptNumber }) =>
          error instanceof ApiError &&
          Date.now() < giveUpAtMs &&
          (error.code === "unreachable" ||
            (error.code === "unavailable" && attemptNumber < TRIES_WHILE_UNAVAILABLE)),
      });
    } catch (error) {
      if (!(error instanceof ApiError && error.isPassing)) throw error;
      this.inDoubt = { intention, key, untilMs: Date.now() + SAME_INTENTION_MS };
      if (error.code !== "unreachable") throw error;
      throw new ApiError(
        error.code,
        `${error.message} It may have done this already. Trying again will not do it twice.`,
      );
    }
  }

  async send<Result>({ method, path, body }: ApiRequest, headers = {}): Promise<Result> {
    const isFile = body instanceof Blob;
    let response: Response;
    let answer: unknown;
    try {
      response = await fetch(new URL(`/api/${path}`, this.baseUrl), {
        method,
        headers: {
          ...headers,
          authorization: `Bearer ${this.secret}`,
          "content-type": isFile ? "application/octet-stream" : "application/json",
        },
        body: isFile ? body : JSON.stringify(body),
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      answer = await response.json();
    } catch {
      throw new ApiError("unreachable", "The server cannot be reached.");
    }
    if (response.ok) return answer as Result;
    const { code, error, ...line } = answer as ErrorBody;
    throw new ApiError(code, error, line);
  }
}

function intentionOf({ method, path, body }: ApiRequest): string {
  const file = body instanceof Blob && [body.size, (body as Partial<File>).lastModified];
  return JSON.stringify([method, path, file || body]);
}
