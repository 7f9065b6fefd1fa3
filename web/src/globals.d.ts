/** The size of the pretrained neuron's file, filled in by the build. */
declare const PRETRAINED_BYTES: number;
