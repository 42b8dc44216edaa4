// A real OAuth server on loopback. Its access tokens are JWTs, and each refresh token works once.

import assert from "node:assert/strict";
import { createHash, generateKeyPairSync, randomBytes } from "node:crypto";
import http from "node:http";

import Provider from "oidc-provider";

import { listen } from "./net.js";

/** The secret has characters that a Basic header must escape. */
export const CLIENT_SECRET = "a secret: 100% +/=";
const CLIENTS = { basic: "client_secret_basic", post: "client_secret_post", public: "none" };

export async function startOAuth() {
  const server = http.createServer();
  const url = await listen(server);
  const redirect_uri = `${url}/signed-in`;
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const provider = new Provider(url, {
    clients: Object.entries(CLIENTS).map(([client_id, method]) => ({
      client_id,
      client_secret: method === "none" ? undefined : CLIENT_SECRET,
      token_endpoint_auth_method: method,
      grant_types: ["authorization_code", "refresh_token"],
      redirect_uris: [redirect_uri],
    })),
    jwks: { keys: [privateKey.export({ format: "jwk" })] },
    cookies: { keys: [randomBytes(32).toString("hex")] },
    findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    extraTokenClaims: (_, token) => ({ org: `org-of-${token.accountId}` }),
    rotateRefreshToken: true,
    ttl: { AccessToken: 3600, RefreshToken: 3600, Grant: 3600, Interaction: 3600, Session: 3600 },
    features: {
      revocation: { enabled: true },
      resourceIndicators: {
        useGrantedResource: () => true,
        getResourceServerInfo: (_, audience) => ({ audience, scope: "api", accessTokenFormat: "jwt" }),
      },
    },
  });
  server.on("request", provider.callback());

  /** How each refresh ended: `ok`, or its error. */
  const refreshes = [];
  const note = (context, outcome) => {
    if (context.oidc.params.grant_type === "refresh_token") refreshes.push(outcome);
  };
  provider.on("grant.success", (context) => note(context, "ok"));
  provider.on("grant.error", (context, error) => note(context, error.error));

  async function post(path, client_id, fields) {
    const basic = `Basic ${btoa(`${client_id}:${encodeURIComponent(CLIENT_SECRET)}`)}`;
    const headers = client_id === "basic" ? { Authorization: basic } : {};
    const body = new URLSearchParams({
      client_id,
      ...(client_id === "post" && { client_secret: CLIENT_SECRET }),
      ...fields,
    });
    const response = await fetch(url + path, { method: "POST", headers, body });
    assert.equal(response.status, 200, await response.clone().text());
    return response;
  }

  /** Goes through the sign-in and consent pages as a browser would, and resolves to the code. */
  async function authorize(login, query) {
    const cookies = new Map();
    const prompts = ["login", "consent"];
    let location = `/auth?${new URLSearchParams(query)}`;
    while (!location.startsWith(redirect_uri)) {
      const form = location.includes("/interaction/") && {
        method: "POST",
        body: new URLSearchParams({ prompt: prompts.shift(), login, password: "any" }),
      };
      const headers = { Cookie: [...cookies.values()].join("; ") };
      const response = await fetch(new URL(location, url), { redirect: "manual", headers, ...form });
      for (const cookie of response.headers.getSetCookie()) {
        cookies.set(cookie.split("=")[0], cookie.split(";")[0]);
      }
      location = response.headers.get("Location") ?? assert.fail(await response.text());
    }
    return new URL(location).searchParams.get("code") ?? assert.fail(location);
  }

  return {
    url,
    refreshes,

    /** The authorization code flow, with PKCE. Resolves to tokens whose audience is `resource`. */
    async signIn(user, client_id, resource) {
      const code_verifier = randomBytes(32).toString("base64url");
      const code = await authorize(user, {
        client_id,
        redirect_uri,
        resource,
        response_type: "code",
        scope: "api offline_access",
        prompt: "consent",
        code_challenge: createHash("sha256").update(code_verifier).digest("base64url"),
        code_challenge_method: "S256",
      });
      const grant = { grant_type: "authorization_code", code, code_verifier, redirect_uri };
      return (await post("/token", client_id, grant)).json();
    },

    revoke: (client_id, token) => post("/token/revocation", client_id, { token }),
    stop: () => server.close().closeAllConnections(),
  };
}
