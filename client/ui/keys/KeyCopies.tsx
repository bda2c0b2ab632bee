import { useEffect } from "preact/hooks";
import { keyLinkOf, recoveryCodeOf } from "../../net/secret.ts";
import { Button } from "../kit/Button.tsx";
import { download } from "../kit/download.ts";
import { CopyField } from "../kit/fields.tsx";
import { QrCode } from "../kit/QrCode.tsx";
import { useRequest } from "../kit/useRequest.ts";
import { api, secret } from "../page/player.ts";
import { noteKeyOffered } from "./keyring.ts";

/** The player's key in every form that can be kept. */
export function KeyCopies() {
  const key = secret.value;
  // The host's own page is at 127.0.0.1, which would lead a phone nowhere.
  const linkBase = useRequest(api.value.server).answer?.linkBase;
  const [code, link] = [recoveryCodeOf(key), keyLinkOf(linkBase?.origin ?? location.origin, key)];
  useEffect(() => noteKeyOffered(key), [key]);
  const file = `This is the key to your games of Ascent. Keep it to yourself.

Open this link to play them in any browser:
${link}

If the server's address has changed, open the new one and enter this under Settings, Recovery code:
${code}
`;
  return (
    <>
      <CopyField label="Your recovery code" text={code} wraps />
      <div class="key-copies">
        <div class="stack">
          <CopyField label="Key link" text={link} />
          <Button onPress={() => download("ascent-key.txt", "text/plain", file)}>
            Save as a file
          </Button>
          <p class="quiet">
            {linkBase?.localOnly
              ? "This server only listens to this computer, so a phone cannot reach it."
              : "Scan the square with a phone to play your games there."}
          </p>
        </div>
        <QrCode text={link} label="Your key as a QR code" />
      </div>
    </>
  );
}
