// An OpenID provider with sample accounts, in place of yours. Its sign-in page takes any password.

import { generateKeyPairSync, randomBytes } from "node:crypto";

import Provider from "oidc-provider";

/** @type {Map<string, { company: string, role?: string }>} */
const ACCOUNTS = new Map([
  ["acme-user", { company: "acme" }],
  ["acme-lead", { company: "acme", role: "lead" }],
  ["globex-user", { company: "globex" }],
  ["globex-lead", { company: "globex", role: "lead" }],
]);

/**
 * Its access tokens are JWTs for Runwire, with the account's company and role.
 * @param {string} site
 */
export function identityProvider(site) {
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const provider = new Provider(site, {
    clients: [{ client_id: "page", token_endpoint_auth_method: "none", redirect_uris: [`${site}/`] }],
    clientBasedCORS: (_, origin) => origin === site,
    jwks: { keys: [privateKey.export({ format: "jwk" })] },
    cookies: { keys: [randomBytes(32).toString("hex")] },
    findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    extraTokenClaims: (_, token) => ("accountId" in token ? ACCOUNTS.get(token.accountId) : undefined),
    ttl: { AccessToken: 3600, IdToken: 3600, Grant: 3600, Interaction: 3600, Session: 3600 },
    features: {
      resourceIndicators: {
        defaultResource: () => "urn:runwire",
        useGrantedResource: () => true,
        getResourceServerInfo: (_, audience) => ({ audience, scope: "chat", accessTokenFormat: "jwt" }),
      },
    },
  });
  return provider.callback();
}
