/** How many colours theme.css has for worlds, and so how many worlds a run may have. */
export const WORLD_COLOURS = 10;

/** The style that gives an element a world's colour, the same in every figure. */
export const inColourOf = (world: number) => ({ color: `var(--world-${world + 1})` });
