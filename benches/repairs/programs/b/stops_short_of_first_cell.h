#include <array>
#include <string>
#include <sstream>
#include <vector>

using namespace std;
using cell = string;
enum class Move { up, down, left, right };

vector<string> combine(vector<string> v, int length){
    for(int i=0; i+1<(int)v.size(); i++){
        if(v[i]==v[i+1]){
            stringstream s;
            s<<"0x"<<hex<<2*stoi(v[i],NULL,16);
            s>>v[i];
            v.erase(v.begin()+i+1);
        }
    }
    v.resize(length);
    return v;
}

template <size_t size>
void move_0x800(array<array<cell, size>, size>& g, Move direction){
    int s=size;
    for(int i=0; i<s; i++){
        vector<string> temp;
        if(direction==Move::left){
            for(int j=0; j<s; j++){
                if(g[i][j]!="") temp.push_back(g[i][j]);
            }
            temp=combine(temp,s);
            for(int j=0; j<s; j++) g[i][j]=temp[j];
        }
        else if(direction==Move::right){
            for(int j=s-1; j>0; j--){
                if(g[i][j]!="") temp.push_back(g[i][j]);
            }
            temp=combine(temp,s);
            for(int j=0; j<s; j++) g[i][s-1-j]=temp[j];
        }
        else if(direction==Move::up){
            for(int j=0; j<s; j++){
                if(g[j][i]!="") temp.push_back(g[j][i]);
            }
            temp=combine(temp,s);
            for(int j=0; j<s; j++) g[j][i]=temp[j];
        }
        else if(direction==Move::down){
            for(int j=s-1; j>0; j--){
                if(g[j][i]!="") temp.push_back(g[j][i]);
            }
            temp=combine(temp,s);
            for(int j=0; j<s; j++) g[s-1-j][i]=temp[j];
        }
    }
}
