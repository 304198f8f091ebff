export const METHODS = ["backtracking", "fewest-candidates", "propagation", "dancing-links"] as const;
export type Method = (typeof METHODS)[number];
export const FASTEST: Method = "propagation";
