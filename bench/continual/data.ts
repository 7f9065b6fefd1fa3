// Finds or fetches a data set, and checks every file against its checksum.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { writeAtomically } from "../harness/files.ts";

export interface DataSet {
  name: string;
  /** The publisher's folder of gzipped files. */
  address: string;
  /** Where a system package puts it. */
  installed?: string;
  /** MD5 sums of each file, plain or gzipped. Any one of them will do. */
  sums: Record<string, string[]>;
  /** The folder inside the one file, if that is an archive. */
  unpacks?: string;
}

const dataSets: DataSet[] = [
  {
    name: "mnist",
    address: "https://storage.googleapis.com/cvdf-datasets/mnist/",
    sums: {
      "train-images-idx3-ubyte": ["6bbc9ace898e44ae57da46a324031adb"],
      "train-labels-idx1-ubyte": ["a25bea736e30d166cdddb491f175f624"],
      "t10k-images-idx3-ubyte": ["2646ac647ad5339dbf082846283269ea"],
      "t10k-labels-idx1-ubyte": ["27ae3e4e09519cfbb04c329615203637"],
    },
  },
  {
    name: "fashion",
    address: "https://raw.githubusercontent.com/zalandoresearch/fashion-mnist/master/data/fashion/",
    installed: "/usr/share/datasets/fashion-mnist",
    sums: {
      "train-images-idx3-ubyte": ["f4a8712d7a061bf5bd6d2ca38dc4d50a"],
      "train-labels-idx1-ubyte": ["9018921c3c673c538a1fc5bad174d6f9"],
      "t10k-images-idx3-ubyte": ["8181f5470baa50b63fa0f6fddb340f0a"],
      "t10k-labels-idx1-ubyte": ["15d484375f8d13e6eb1aabb0c3f46965"],
    },
  },
  {
    name: "kmnist",
    address: "http://codh.rois.ac.jp/kmnist/dataset/kmnist/",
    sums: {
      // The publisher's archive, and the contents of the repacked one that the results come from.
      "train-images-idx3-ubyte": [
        "bdb82020997e1d708af4cf47b453dcf7",
        "92be26ec9822e900ac425d0a0aa84ced",
      ],
      "train-labels-idx1-ubyte": ["949e75301f8813e0dc5800dcc320fc52"],
      "t10k-images-idx3-ubyte": ["bf305b8cd328700fbc17f5acbc2856d2"],
      "t10k-labels-idx1-ubyte": ["9f55f451c0988b028eccdf7d5cc265ab"],
    },
  },
  {
    name: "cifar10",
    address: "https://www.cs.toronto.edu/~kriz/",
    sums: { "cifar-10-binary.tar": ["c32a1d4ab5d03f1284b67883e8d87530"] },
    unpacks: "cifar-10-batches-bin",
  },
  {
    name: "cifar100",
    address: "https://www.cs.toronto.edu/~kriz/",
    sums: { "cifar-100-binary.tar": ["03b5dce01913d631647c71ecec9e9cb8"] },
    unpacks: "cifar-100-binary",
  },
];

export function findDataSet(name: string): DataSet {
  const found = dataSets.find((set) => set.name === name);
  if (found) return found;
  const names = dataSets.map((set) => set.name).join(", ");
  throw new Error(`unknown data set '${name}'; expected one of ${names}`);
}

const md5 = (bytes: Uint8Array) => createHash("md5").update(bytes).digest("hex");

function matches(bytes: Uint8Array, sums: string[]): boolean {
  try {
    return sums.includes(md5(bytes)) || sums.includes(md5(gunzipSync(bytes)));
  } catch {
    return false;
  }
}

async function download(url: string): Promise<Uint8Array> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** The folder that ATLAS_<NAME> names, or a system package's, or one in the user's cache. */
export async function provide(set: DataSet, env = process.env): Promise<string> {
  const variable = `ATLAS_${set.name.toUpperCase()}`;
  const local = env[variable] || (set.installed && existsSync(set.installed) && set.installed);
  const cache = env.XDG_CACHE_HOME || join(homedir(), ".cache");
  const folder = local || join(cache, "atlas-neuron", "data", set.name);
  const source = set.unpacks ? `${set.address}${Object.keys(set.sums)}.gz` : set.address;
  const advice = `put the files of ${source} in a folder and set ${variable} to it`;
  // An archive's checksum says nothing of unpacked files. The command checks their layout.
  if (set.unpacks && local) return folder;

  for (const [name, sums] of Object.entries(set.sums)) {
    const path = join(folder, name);
    const found = [path, `${path}.gz`].find(existsSync);
    if (!found && local) throw new Error(`${path}: not found, plain or with .gz; ${advice}`);
    const url = `${set.address}${name}.gz`;
    const bytes = found
      ? readFileSync(found)
      : await download(url).catch((error: Error) => {
          throw new Error(`${url}: ${error.message}; ${advice}`);
        });
    if (!matches(bytes, sums)) {
      throw new Error(`${found ?? url}: wrong checksum, expected MD5 ${sums[0]}; ${advice}`);
    }
    if (!found) {
      mkdirSync(folder, { recursive: true });
      writeAtomically(`${path}.gz`, bytes);
    }
    if (set.unpacks) execFileSync("tar", ["-xzf", `${path}.gz`, "-C", folder]);
  }
  return join(folder, set.unpacks ?? "");
}
