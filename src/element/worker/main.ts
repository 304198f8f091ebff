import { offer } from "../calls.js";
import { Player } from "./player.js";

self.onmessage = ({ ports: [port] }: MessageEvent) => offer(new Player(), port);
