import { type Signal, useSignal } from "@preact/signals";
import { type LinkPreview, Name, type PreviewRequest } from "../../../shared/protocol/http.ts";
import { adoptKey, gamesOfCode } from "../keys/adoptKey.ts";
import { everyGameIn, gamesOfEveryKey } from "../keys/keyring.ts";
import { Button } from "../kit/Button.tsx";
import { openDialog } from "../kit/dialogStack.ts";
import { Form } from "../kit/Form.tsx";
import { TextField } from "../kit/fields.tsx";
import { type Asked, useRequest } from "../kit/useRequest.ts";
import { Waiting } from "../kit/Waiting.tsx";
import { api, playerName } from "../page/player.ts";
import { forgetLink, type Link, showGame } from "../page/route.ts";
import { Settings } from "../settings/Settings.tsx";

const DEAD_LINKS = {
  invite: "This invite is no longer valid",
  claim: "This link is no longer valid",
  key: "This key opens nothing here",
};

/** What an opened link offers. It is checked first, so that a dead one never looks alive. */
export function LinkMenu({ link }: { link: Link }) {
  return (
    <>
      {link.kind === "key" ? <KeyOffer link={link} /> : <HeroOffer link={link} kind={link.kind} />}
      <nav class="row fill" aria-label="More">
        <Button look="small" onPress={forgetLink}>
          Not now
        </Button>
        <Button look="small" onPress={() => openDialog(<Settings />)}>
          Settings
        </Button>
      </nav>
    </>
  );
}

function Unchecked({ link, ...request }: Asked<unknown> & { link: Link; refresh(): unknown }) {
  if (!request.problem || request.isRetrying) return <Waiting {...request} />;
  return (
    <div class="resume" role="alert">
      <b class="problem">{DEAD_LINKS[link.kind]}</b>
      <span class="quiet">{request.problem}</span>
    </div>
  );
}

function KeyOffer({ link }: { link: Link }) {
  const request = useRequest(() => gamesOfCode(link.code));
  const found = request.answer;
  if (!found) return <Unchecked link={link} {...request} />;
  const names = everyGameIn(found.games).map(({ name }) => name);
  return (
    <Form ready verb="Use this key" onSubmit={() => adoptKey(found).then(forgetLink)}>
      <p class="resume">
        <span class="quiet">This link is the key to</span>
        <b>{names.join(", ")}</b>
      </p>
    </Form>
  );
}

function HeroOffer({ link, kind }: { link: Link; kind: PreviewRequest["kind"] }) {
  // The list comes first, since it settles which key is in use.
  const request = useRequest(() =>
    gamesOfEveryKey().then(() => api.value.previewLink({ kind, code: link.code })),
  );
  if (!request.answer) return <Unchecked link={link} {...request} />;
  return <Joining link={link} preview={request.answer} />;
}

function Joining({ link, preview }: { link: Link; preview: LinkPreview }) {
  const { kind, code } = link;
  const { gameName, ownerName, ownName, heroName, waitingHeroes } = preview;
  const name = useSignal(heroName ?? playerName.peek());
  const namesake = waitingHeroes.find((hero) => ownName === null && hero.name === name.value);
  const heroId = useSignal(link.heroId ?? namesake?.id);
  const hero = waitingHeroes.find(({ id }) => id === heroId.value);
  const isBack = kind === "invite" && ownName !== null && !hero;

  async function accept(): Promise<void> {
    playerName.value = isBack ? playerName.value : Name.parse(hero?.name ?? name.value);
    const { id } = await (kind === "claim"
      ? api.value.claim(code, playerName.value)
      : api.value.acceptInvite(code, playerName.value, hero?.id));
    forgetLink();
    showGame(id);
  }

  let [lead, verb] = [`${ownerName} invites you to`, "Join the party"];
  if (isBack) [lead, verb] = [`Welcome back, ${ownName}, to`, "Continue"];
  if (kind === "claim") [lead, verb] = [`${heroName} is waiting for you in`, "Claim the hero"];
  return (
    <Form ready verb={verb} onSubmit={accept}>
      <p class="resume">
        <span class="quiet">{lead}</span>
        <b>{gameName}</b>
      </p>
      {waitingHeroes.length > 0 && (
        <HeroChoice heroes={waitingHeroes} chosen={heroId} ownName={ownName} />
      )}
      {hero && ownName && (
        <p class="quiet">{`${ownName} stays in the party, and waits for a player.`}</p>
      )}
      {!isBack && !hero && <TextField label="Your name" text={name} />}
    </Form>
  );
}

function HeroChoice(props: {
  heroes: LinkPreview["waitingHeroes"];
  chosen: Signal<string | undefined>;
  ownName: string | null;
}) {
  return (
    <fieldset class="field">
      <legend>Have you played this game before?</legend>
      <div class="row fill">
        {[...props.heroes, { id: undefined, name: props.ownName }].map(({ id, name }) => (
          <Button
            key={id}
            look="small"
            pressed={props.chosen.value === id}
            onPress={() => {
              props.chosen.value = id;
            }}
          >
            {name ? `I am ${name}` : "I am new"}
          </Button>
        ))}
      </div>
    </fieldset>
  );
}
