//! Generates the warehouse client from the mock's .proto, with no protoc.

const PROTO_DIR: &str = "../../../upstream-mock/src/main/proto";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed={PROTO_DIR}/warehouse.proto");
    let descriptors = protox::compile(["warehouse.proto"], [PROTO_DIR])?;
    tonic_prost_build::configure().build_server(false).compile_fds(descriptors)?;
    Ok(())
}
