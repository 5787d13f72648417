import type { JSX } from "preact";
import { messageOf, RecTreeError } from "../../engine/error.ts";
import type { ErrorCode } from "../../engine/types.ts";
import type { Profile } from "../../profile/profile.ts";
import { saveBackup } from "../files.ts";

const CAUSES: Partial<Record<ErrorCode, [heading: string, advice: string]>> = {
  "download-failed": ["The download failed", "Check your connection, then try again."],
  unsupported: [
    "This browser cannot run RecTree",
    "It needs WebAssembly: Chrome 105, Firefox 114, Safari 16.4 or later, with WebAssembly turned on.",
  ],
  "bad-data": ["The data file cannot be read", "It may have been cut short on its way here."],
  "newer-data": ["The data file is newer than this page", "Reload the page to get the latest release."],
};

const MISSING = [
  "A file is missing from this site",
  "Its owner can put that right, by uploading the file that is named below or by correcting its name.",
];

interface Props {
  error: unknown;
  profile: Profile;
  onRetry(): void;
}

export function Failure({ error, profile, onRetry }: Props): JSX.Element {
  const cause = error instanceof RecTreeError ? (error.isMissing ? MISSING : CAUSES[error.code]) : undefined;
  const [heading, advice] = cause ?? ["Something went wrong", "Starting again usually helps."];
  const { entries } = profile.state;
  return (
    <div class="failure" role="alert">
      <h1>{heading}</h1>
      <p class="lede">
        {advice} {entries.size > 0 && "Your ratings are not affected."}
      </p>
      <div class="buttons">
        <button type="button" class="button primary" onClick={onRetry}>
          Try again
        </button>
        {entries.size > 0 && (
          <button type="button" class="button" onClick={() => saveBackup(entries)}>
            Save a backup
          </button>
        )}
      </div>
      <p class="quiet">Cause: {messageOf(error)}</p>
    </div>
  );
}
