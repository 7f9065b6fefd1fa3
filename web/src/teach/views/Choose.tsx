import { FilesButton, type FilesButtonProps } from "../../ui/FileButton";
import type { Offered } from "../files/gather";
import { chosen } from "../files/offers";
import type { Kind } from "../project/project";

type Props = Omit<FilesButtonProps, "onFiles"> & { onFiles: (offered: Offered[]) => void };

export const ACCEPTED: Record<Kind, string> = {
  photos: "image/*",
  // Phones know some of these only by their endings.
  sounds: "audio/*,.wav,.flac,.ogg,.mp3,.m4a",
  sentences: ".csv,.tsv,.txt",
  drawings: "image/*",
};

export const acceptedFor = (kind: Kind) => `${ACCEPTED[kind]},.zip`;

/** Asks for files or a folder, and gives them with their paths. */
export function Choose({ onFiles, ...props }: Props) {
  return <FilesButton multiple {...props} onFiles={(files) => onFiles(chosen(files))} />;
}
