import { openFileStore } from "../../../server/durable/storage.ts";
import { storeContract } from "../../support/storeContract.ts";
import { tempFolder } from "../../support/tempFolder.ts";

const folderWith = (settings) => async () => {
  const folder = tempFolder();
  return (options) => openFileStore(folder, { ...settings, ...options });
};

storeContract("a saves folder", folderWith({}));
storeContract(
  "a saves folder whose journal has a file for each batch",
  folderWith({ segmentBytes: 1 }),
);
