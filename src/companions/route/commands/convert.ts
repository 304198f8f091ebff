import type { Command } from "commander";
import { checkMapPath } from "../formats/files.js";
import { MAP_HELP, OUT_HELP, openMap, saveMap } from "./maps.js";

export function addConvert(program: Command): void {
  program
    .command("convert")
    .description("write a map in another format")
    .argument("<map>", MAP_HELP)
    .argument("<out>", OUT_HELP)
    .action(async (path: string, out: string) => {
      checkMapPath(out);
      const { map, ignored } = await openMap(path);
      await saveMap(out, map, ignored);
    });
}
