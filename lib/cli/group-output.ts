import { isFlagged } from "../core/verdict/verdict";
import type { GroupBy, GroupRows, Groups } from "../scan/groups/groups";
import type { Format } from "./formats";

const ROWS_AT_ONCE = 1000;

/** Groups that come one at a time are written in pieces, since a million rows are too long for one string. */
export function* groupOutput<By extends GroupBy>(
  format: Format,
  by: By,
  groups: Groups<GroupRows[By]>,
  isFlaggedOnly = false,
): Generator<string> {
  const isShown = ({ verdict }: GroupRows[By]): boolean => !isFlaggedOnly || isFlagged(verdict);
  if (!groups.each) return yield format.groups(by, groups.list().filter(isShown));

  const header = format.groups(by, []);
  const piece: GroupRows[By][] = [];
  const takePiece = (): string => format.groups(by, piece.splice(0)).slice(header.length);
  yield header;
  for (const row of groups.each()) if (isShown(row) && piece.push(row) === ROWS_AT_ONCE) yield takePiece();
  yield takePiece();
}
