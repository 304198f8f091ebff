#!/usr/bin/env node
import { Command } from "commander";
import { runProgram } from "../base/node/program.js";

await runProgram(new Command("polylife"));
