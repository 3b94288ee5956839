import { afterAll, beforeAll } from "vitest";
import { closeScene, openScene } from "./security/scene";
import "./security/floods";

beforeAll(openScene);
afterAll(closeScene);
