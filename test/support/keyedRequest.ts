/** A request that can be sent any number of times under one Idempotency-Key, and to any node. */
export function keyed(player, method, path, usualBody = {}, key = crypto.randomUUID()) {
  const headers = { authorization: `Bearer ${player.secret}`, "idempotency-key": key };
  return async ({ url = player.baseUrl, body = usualBody } = {}) => {
    const response = await fetch(`${url}/api/${path}`, {
      method,
      headers,
      body: JSON.stringify(body),
    });
    return { status: response.status, json: await response.json() };
  };
}
