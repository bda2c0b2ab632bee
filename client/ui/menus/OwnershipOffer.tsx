import type { GameListing } from "../../../shared/protocol/http.ts";
import type { Api } from "../../net/api.ts";
import { Button } from "../kit/Button.tsx";

export function OwnershipOffer(props: { api: Api; game: GameListing; refresh(): unknown }) {
  const { api, game, refresh } = props;
  return (
    <div class="warning row ends">
      <p>The owner offers you this game. It would take one of your slots.</p>
      <div class="row">
        <Button look="small" onPress={() => api.takeOver(game.id).then(refresh)}>
          Take it over
        </Button>
        <Button look="small" onPress={() => api.cancelOffer(game.id).then(refresh)}>
          Decline
        </Button>
      </div>
    </div>
  );
}
