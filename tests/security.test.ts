import { afterAll, beforeAll } from "vitest";
import { closeScene, openScene } from "./security/scene";
import "./security/access";
import "./security/fields";
import "./security/floods";
import "./security/forgery";

beforeAll(openScene);
afterAll(closeScene);
