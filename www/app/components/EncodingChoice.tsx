import type { JSX } from "preact";
import type { TablePreview } from "../../engine/types.ts";

const ENCODINGS: Record<string, string> = {
  "UTF-8": "Unicode",
  "UTF-16LE": "Unicode",
  "windows-1252": "Western European",
  macintosh: "Western European",
  "windows-1250": "Central European",
  "ISO-8859-2": "Central European",
  "windows-1257": "Baltic",
  "windows-1251": "Cyrillic",
  "KOI8-R": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  "windows-1258": "Vietnamese",
  "windows-874": "Thai",
  GBK: "Simplified Chinese",
  Big5: "Traditional Chinese",
  Shift_JIS: "Japanese",
  "EUC-JP": "Japanese",
  "EUC-KR": "Korean",
};

interface Props {
  previews: TablePreview[];
  /** Whether the reader has stopped, which a wrong encoding may have caused. */
  isAsking: boolean;
  chosen: string | undefined;
  onChosen(encoding: string | undefined): void;
}

/** The encoding that tables were read in, with a cell of each to check it by. Nothing where any encoding would do. */
export function EncodingChoice({ previews, isAsking, chosen, onChosen }: Props): JSX.Element | null {
  const telling = previews.filter(({ example }) => example !== null);
  if (telling.length === 0 && !chosen && !(isAsking && previews.length > 0)) return null;
  const samples = new Set(telling.map(({ encoding, example }) => `Read as ${encoding}, which gives “${example}”.`));
  return (
    <div class="encoding">
      <label class="check wraps">
        Encoding
        <select value={chosen ?? ""} onChange={({ currentTarget }) => onChosen(currentTarget.value || undefined)}>
          <option value="">As detected</option>
          {Object.entries(ENCODINGS).map(([label, script]) => (
            <option key={label} value={label}>
              {script} ({label})
            </option>
          ))}
        </select>
      </label>
      <p class="quiet">{[...samples].join(" ")}</p>
    </div>
  );
}
