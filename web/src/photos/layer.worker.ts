import { Neuron } from "atlas-neuron";
import { serve } from "../bridge/serve";

const api = {
  prototypes: async () => (await Neuron.forPhotographs()).prototypes(),
};

export type LayerApi = typeof api;

serve(api);
