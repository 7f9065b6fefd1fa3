// What stands beside a row in a file of answers.

export const NONE = "none of these";
export const FOREIGN = "it does not look like English";

export interface Reply {
  closest?: string;
  familiar?: boolean;
  probability?: number;
  note?: string;
}
