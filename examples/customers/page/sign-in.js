// OpenID Connect's authorization code flow, with PKCE.

const CLIENT = { client_id: "page", redirect_uri: `${location.origin}/` };

/** @param {string} verifier */
async function challengeOf(verifier) {
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(verifier));
  const base64 = btoa(String.fromCharCode(...new Uint8Array(hash)));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * The user's access token. Without one, the browser leaves for the provider, and this never resolves.
 * @returns {Promise<string>}
 */
export async function signIn() {
  const provider = await (await fetch("/.well-known/openid-configuration")).json();
  const code = new URLSearchParams(location.search).get("code");
  const code_verifier = sessionStorage.getItem("verifier");
  if (code && code_verifier) {
    history.replaceState(null, "", "/");
    const body = new URLSearchParams({ ...CLIENT, grant_type: "authorization_code", code, code_verifier });
    return (await (await fetch(provider.token_endpoint, { method: "POST", body })).json()).access_token;
  }
  const verifier = crypto.randomUUID() + crypto.randomUUID();
  sessionStorage.setItem("verifier", verifier);
  const query = new URLSearchParams({
    ...CLIENT,
    response_type: "code",
    scope: "openid chat",
    code_challenge: await challengeOf(verifier),
    code_challenge_method: "S256",
  });
  location.assign(`${provider.authorization_endpoint}?${query}`);
  return new Promise(() => {});
}
