import { FilesButton, type FilesButtonProps } from "../../ui/FileButton";
import type { Offered } from "../files/gather";
import { chosen } from "../files/offers";
import type { Kind } from "../project/project";

type Props = Omit<FilesButtonProps, "onFiles"> & { onFiles: (offered: Offered[]) => void };

export const acceptedFor = (kind: Kind) =>
  kind === "sentences" ? ".csv,.tsv,.txt,.zip" : "image/*,.zip";

/** Asks for files or a folder, and gives them with their paths. */
export function Choose({ onFiles, ...props }: Props) {
  return <FilesButton multiple {...props} onFiles={(files) => onFiles(chosen(files))} />;
}
