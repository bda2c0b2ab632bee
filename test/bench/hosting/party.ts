export const MEMBERS = ["member-1", "member-2", "member-3", "member-4"];
export const VIEW_LAG_STEPS = 6;
