// One script serves both kinds of worker, so that the engines are downloaded once.
import { webWorkers } from "../../browser/workers.js";
import { offer } from "../../laboratory/remote.js";
import { errands } from "./errands.js";
import { WebLaboratory } from "./web-laboratory.js";

offer({ laboratory: new WebLaboratory(undefined, { workers: webWorkers() }), errands });
