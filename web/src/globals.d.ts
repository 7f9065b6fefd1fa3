// Filled in by the build.

/** The size of the pretrained neuron's file. */
declare const PRETRAINED_BYTES: number;

/** Whether the site serves Fashion-MNIST. */
declare const HAS_FASHION: boolean;
